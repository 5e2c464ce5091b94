format: 1
id: knock-on-benefit
name: Knock-on benefit
explanation: The policy sets off one change, which leads on to a welcome one.
roles:
  policy: [policy]
  change: [outcome, action, group, value, trust]
  good: [outcome, value, trust, action, group]
  stance: [stance]
links:
  - { from: policy, to: change, sign: "+" }
  - { from: change, to: good, sign: "+" }
  - { from: good, to: stance, sign: "+" }
examples:
  - topic: pedestrian zones
    says: More people walk by, so the shops do better.
    roles: { policy: pedestrian zone, change: foot traffic, good: shop takings }
  - topic: apprenticeships
    says: People gain skills, and that gets them jobs.
    roles: { policy: apprenticeships, change: skills, good: jobs }
