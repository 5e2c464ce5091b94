format: 1
id: trade-off
name: Trade-off
explanation: The policy brings one good thing at the price of another.
roles:
  policy: [policy]
  gain: [outcome, value, trust, action, group]
  loss: [outcome, value, trust, action, group]
  stance: [stance]
links:
  - { from: policy, to: gain, sign: "+" }
  - { from: policy, to: loss, sign: "-" }
  - { from: gain, to: stance, sign: "+" }
  - { from: loss, to: stance, sign: "+" }
examples:
  - topic: surveillance cameras
    says: We gain safety and lose privacy.
    roles: { policy: cameras, gain: safety, loss: privacy }
  - topic: wind farms
    says: Clean power, but it spoils the view.
    roles: { policy: wind farms, gain: clean power, loss: the view }
