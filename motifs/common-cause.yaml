format: 1
id: common-cause
name: Common cause
explanation: Two things go together because a third drives them both.
roles:
  driver: [outcome, cost, risk, action, group]
  first: [outcome, cost, risk, action]
  second: [outcome, cost, risk, action]
links:
  - { from: driver, to: first, sign: "+" }
  - { from: driver, to: second, sign: "+" }
examples:
  - topic: school absence
    says: Poverty is behind both the truancy and the shoplifting.
    roles: { driver: poverty, first: truancy, second: shoplifting }
  - topic: water supply
    says: Heat brings both the water use and the fires.
    roles: { driver: heat, first: water use, second: wildfires }
