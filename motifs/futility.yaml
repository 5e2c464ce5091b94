format: 1
id: futility
name: Futility
explanation: The policy makes no difference to the problem that it is meant to solve.
roles:
  policy: [policy]
  goal: [outcome, cost, risk, value, action, trust, group]
links:
  - { from: policy, to: goal, sign: "0" }
examples:
  - topic: sugar tax
    says: A tax will not change what people drink.
    roles: { policy: sugar tax, goal: sugar intake }
  - topic: longer sentences
    says: Longer sentences do nothing about burglary.
    roles: { policy: longer sentences, goal: burglary }
