format: 1
id: crowding-out
name: Crowding out
explanation: The policy takes up money that something else needed.
roles:
  policy: [policy]
  spending: [cost]
  alternative: [outcome, value, trust, action, group]
  stance: [stance]
links:
  - { from: policy, to: spending, sign: "+" }
  - { from: spending, to: alternative, sign: "-" }
  - { from: alternative, to: stance, sign: "+" }
examples:
  - topic: stadium subsidy
    says: What goes on the stadium comes out of the libraries.
    roles: { policy: stadium subsidy, spending: public spending, alternative: libraries }
  - topic: employer levy
    says: Firms that pay more in levies hire fewer people.
    roles: { policy: employer levy, spending: payroll costs, alternative: hiring }
