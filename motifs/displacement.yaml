format: 1
id: displacement
name: Displacement
explanation: The policy eases a problem in one place and adds to it in another.
roles:
  policy: [policy]
  here: [risk, action]
  elsewhere: [risk, action]
  stance: [stance]
links:
  - { from: policy, to: here, sign: "-" }
  - { from: policy, to: elsewhere, sign: "+" }
  - { from: here, to: stance, sign: "-" }
  - { from: elsewhere, to: stance, sign: "-" }
examples:
  - topic: road closures
    says: The speeding leaves our street and turns up on the next.
    roles: { policy: road closures, here: speeding in side streets, elsewhere: speeding on main roads }
  - topic: carbon tax
    says: Factories pollute less here and more abroad.
    roles: { policy: carbon tax, here: emissions at home, elsewhere: emissions abroad }
