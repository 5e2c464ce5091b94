format: 1
id: knock-on-loss
name: Knock-on loss
explanation: The policy takes away something on which a good thing depends.
roles:
  policy: [policy]
  foundation: [outcome, value, trust, action, group]
  good: [outcome, value, trust, action, group]
  stance: [stance]
links:
  - { from: policy, to: foundation, sign: "-" }
  - { from: foundation, to: good, sign: "+" }
  - { from: good, to: stance, sign: "+" }
examples:
  - topic: bus lanes
    says: The parking goes, and the shops need it for their trade.
    roles: { policy: bus lanes, foundation: parking, good: shop trade }
  - topic: remote work
    says: Juniors lose the mentoring that builds their skills.
    roles: { policy: remote work, foundation: mentoring, good: skills }
