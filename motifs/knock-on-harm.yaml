format: 1
id: knock-on-harm
name: Knock-on harm
explanation: The policy sets off one change, which leads on to an unwanted one.
roles:
  policy: [policy]
  change: [outcome, action, group, cost, risk]
  harm: [risk, cost, outcome]
  stance: [stance]
links:
  - { from: policy, to: change, sign: "+" }
  - { from: change, to: harm, sign: "+" }
  - { from: harm, to: stance, sign: "-" }
examples:
  - topic: tourism campaigns
    says: More visitors come, and prices go up.
    roles: { policy: tourism campaign, change: visitors, harm: prices }
  - topic: road widening
    says: It draws more cars, which means more pollution.
    roles: { policy: road widening, change: traffic, harm: pollution }
