format: 1
id: price-tag
name: Price tag
explanation: The policy costs money or effort that someone has to bear.
roles:
  policy: [policy]
  cost: [cost]
  stance: [stance]
links:
  - { from: policy, to: cost, sign: "+" }
  - { from: cost, to: stance, sign: "-" }
examples:
  - topic: high-speed rail
    says: The line will push our taxes up.
    roles: { policy: high-speed rail, cost: taxes }
  - topic: food labelling
    says: New labels mean more paperwork for bakers.
    roles: { policy: labelling rules, cost: paperwork }
