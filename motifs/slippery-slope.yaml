format: 1
id: slippery-slope
name: Slippery slope
explanation: The policy opens the way to a further step, which leads to something feared.
roles:
  policy: [policy]
  step: [action, policy]
  excess: [risk, policy]
  stance: [stance]
links:
  - { from: policy, to: step, sign: "+" }
  - { from: step, to: excess, sign: "+" }
  - { from: excess, to: stance, sign: "-" }
examples:
  - topic: identity cards
    says: First the cards, then spot checks, and then we are all tracked.
    roles: { policy: identity cards, step: spot checks, excess: mass tracking }
  - topic: green belt building
    says: Allow one estate and others will apply, until it is all sprawl.
    roles: { policy: green belt exemption, step: planning applications, excess: sprawl }
