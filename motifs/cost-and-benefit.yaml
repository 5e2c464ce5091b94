format: 1
id: cost-and-benefit
name: Cost and benefit
explanation: The policy does good and has a cost, and the person weighs the two.
roles:
  policy: [policy]
  good: [outcome, value, trust, action, group]
  cost: [cost]
  stance: [stance]
links:
  - { from: policy, to: good, sign: "+" }
  - { from: policy, to: cost, sign: "+" }
  - { from: good, to: stance, sign: "+" }
  - { from: cost, to: stance, sign: "-" }
examples:
  - topic: smaller classes
    says: Children learn more, but the wage bill is bigger.
    roles: { policy: smaller classes, good: learning, cost: wage bill }
  - topic: sewer upgrades
    says: The river gets cleaner and our bills go up.
    roles: { policy: sewer upgrades, good: river quality, cost: water bills }
