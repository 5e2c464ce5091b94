format: 1
id: relief
name: Relief
explanation: The policy eases a burden.
roles:
  policy: [policy]
  burden: [cost, risk, outcome, action]
  stance: [stance]
links:
  - { from: policy, to: burden, sign: "-" }
  - { from: burden, to: stance, sign: "-" }
examples:
  - topic: upzoning
    says: More flats would bring rents down.
    roles: { policy: upzoning, burden: rent }
  - topic: flood defences
    says: The barrier cuts the damage from storms.
    roles: { policy: flood barrier, burden: storm damage }
