format: 1
id: side-effect
name: Side effect
explanation: The policy brings about something unwanted.
roles:
  policy: [policy]
  harm: [risk, outcome, action, group]
  stance: [stance]
links:
  - { from: policy, to: harm, sign: "+" }
  - { from: harm, to: stance, sign: "-" }
examples:
  - topic: airport expansion
    says: A new runway means more noise.
    roles: { policy: new runway, harm: noise }
  - topic: late licences
    says: Late opening causes fights.
    roles: { policy: late licences, harm: fights }
