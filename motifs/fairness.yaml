format: 1
id: fairness
name: Fairness
explanation: The policy favours one group at the expense of another, whom the person cares about.
roles:
  policy: [policy]
  favoured: [group]
  neglected: [group]
  stance: [stance]
links:
  - { from: policy, to: favoured, sign: "+" }
  - { from: policy, to: neglected, sign: "-" }
  - { from: neglected, to: stance, sign: "+" }
examples:
  - topic: electric car grants
    says: Rich drivers get the money, and bus riders pay for it.
    roles: { policy: electric car grants, favoured: wealthy drivers, neglected: bus riders }
  - topic: selective schools
    says: They suit tutored children and leave the rest behind.
    roles: { policy: selective schools, favoured: tutored children, neglected: other pupils }
