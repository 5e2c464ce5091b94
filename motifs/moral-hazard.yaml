format: 1
id: moral-hazard
name: Moral hazard
explanation: The policy shields people from a cost of their conduct, so they take less care.
roles:
  policy: [policy]
  exposure: [cost, risk]
  carelessness: [action]
  stance: [stance]
links:
  - { from: policy, to: exposure, sign: "-" }
  - { from: exposure, to: carelessness, sign: "-" }
  - { from: carelessness, to: stance, sign: "-" }
examples:
  - topic: bank bailouts
    says: If banks cannot lose, they will gamble.
    roles: { policy: bailouts, exposure: losses to banks, carelessness: reckless lending }
  - topic: flood insurance
    says: Once the state pays for the damage, people build by the river.
    roles: { policy: state flood insurance, exposure: repair bills, carelessness: building on flood plains }
