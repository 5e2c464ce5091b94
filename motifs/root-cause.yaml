format: 1
id: root-cause
name: Root cause
explanation: The policy removes what lies behind a problem, and the problem shrinks with it.
roles:
  policy: [policy]
  root: [risk, cost, outcome, action]
  problem: [risk, cost, outcome, action]
  stance: [stance]
links:
  - { from: policy, to: root, sign: "-" }
  - { from: root, to: problem, sign: "+" }
  - { from: problem, to: stance, sign: "-" }
examples:
  - topic: youth clubs
    says: They end the boredom that leads to vandalism.
    roles: { policy: youth clubs, root: boredom, problem: vandalism }
  - topic: home insulation
    says: It gets rid of the damp that gives children asthma.
    roles: { policy: home insulation, root: damp, problem: asthma }
