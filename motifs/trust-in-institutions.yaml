format: 1
id: trust-in-institutions
name: Trust in institutions
explanation: The policy could be misused, and how likely that is turns on who runs it.
roles:
  policy: [policy]
  misuse: [risk, action]
  trust: [trust]
  stance: [stance]
links:
  - { from: policy, to: misuse, sign: "+" }
  - { from: trust, to: misuse, sign: "-" }
  - { from: misuse, to: stance, sign: "-" }
examples:
  - topic: health records
    says: A shared record could be sold on, unless the health service is honest.
    roles: { policy: shared health records, misuse: sale of data, trust: trust in the health service }
  - topic: stop and search
    says: The powers invite harassment, though less so from a force you can trust.
    roles: { policy: search powers, misuse: harassment, trust: trust in the police }
