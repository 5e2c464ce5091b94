format: 1
id: deterrence
name: Deterrence
explanation: The policy discourages something harmful, and so protects something good.
roles:
  policy: [policy]
  offence: [action, risk]
  good: [outcome, value, trust, action, group]
  stance: [stance]
links:
  - { from: policy, to: offence, sign: "-" }
  - { from: offence, to: good, sign: "-" }
  - { from: good, to: stance, sign: "+" }
examples:
  - topic: speed cameras
    says: Drivers slow down, so the road is safer.
    roles: { policy: speed cameras, offence: speeding, good: road safety }
  - topic: tax audits
    says: Audits stop evasion, which protects revenue.
    roles: { policy: audits, offence: evasion, good: revenue }
