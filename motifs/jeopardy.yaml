format: 1
id: jeopardy
name: Jeopardy
explanation: The policy endangers something good that already exists.
roles:
  policy: [policy]
  good: [value, outcome, trust, action, group]
  stance: [stance]
links:
  - { from: policy, to: good, sign: "-" }
  - { from: good, to: stance, sign: "+" }
examples:
  - topic: surveillance cameras
    says: Cameras take away our privacy.
    roles: { policy: cameras, good: privacy }
  - topic: retail parks
    says: The retail park will kill the high street.
    roles: { policy: retail park, good: high street trade }
