format: 1
id: benefit
name: Benefit
explanation: The policy brings more of something that the person values.
roles:
  policy: [policy]
  good: [outcome, value, trust, action, group]
  stance: [stance]
links:
  - { from: policy, to: good, sign: "+" }
  - { from: good, to: stance, sign: "+" }
examples:
  - topic: school meals
    says: Free lunches help children concentrate.
    roles: { policy: free school meals, good: concentration }
  - topic: cycle lanes
    says: Protected lanes make the streets safer.
    roles: { policy: cycle lanes, good: road safety }
