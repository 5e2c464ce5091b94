format: 1
id: eroded-trust
name: Eroded trust
explanation: The policy wears away people's trust in each other or in those who govern.
roles:
  policy: [policy]
  trust: [trust]
  stance: [stance]
links:
  - { from: policy, to: trust, sign: "-" }
  - { from: trust, to: stance, sign: "+" }
examples:
  - topic: fraud hotlines
    says: Neighbours stop trusting each other.
    roles: { policy: fraud hotline, trust: trust among neighbours }
  - topic: closed council meetings
    says: Meeting in private makes people suspect the council.
    roles: { policy: closed meetings, trust: trust in the council }
