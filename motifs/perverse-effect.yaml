format: 1
id: perverse-effect
name: Perverse effect
explanation: The policy prompts behaviour that undermines a goal.
roles:
  policy: [policy]
  behaviour: [action, outcome, risk]
  goal: [outcome, value, trust, group]
  stance: [stance]
links:
  - { from: policy, to: behaviour, sign: "+" }
  - { from: behaviour, to: goal, sign: "-" }
  - { from: goal, to: stance, sign: "+" }
examples:
  - topic: rent control
    says: Landlords sell up, so there are fewer homes to let.
    roles: { policy: rent control, behaviour: selling up, goal: homes to let }
  - topic: bin charges
    says: People dump their rubbish, and the streets are less clean.
    roles: { policy: bin charges, behaviour: dumping, goal: cleanliness }
