format: 1
id: scarcity
name: Scarcity
explanation: The policy cuts the supply of something, which raises its cost.
roles:
  policy: [policy]
  supply: [outcome, action, group]
  price: [cost]
  stance: [stance]
links:
  - { from: policy, to: supply, sign: "-" }
  - { from: supply, to: price, sign: "-" }
  - { from: price, to: stance, sign: "-" }
examples:
  - topic: taxi licences
    says: Cap the cabs and the fares go up.
    roles: { policy: licence cap, supply: taxis, price: fares }
  - topic: fishing quotas
    says: Smaller catches make fish dearer.
    roles: { policy: fishing quotas, supply: catches, price: fish prices }
