format: 1
id: vicious-circle
name: Vicious circle
explanation: Two troubles feed each other.
roles:
  trouble: [risk, cost, outcome, action]
  consequence: [risk, cost, outcome, action]
links:
  - { from: trouble, to: consequence, sign: "+" }
  - { from: consequence, to: trouble, sign: "+" }
examples:
  - topic: payday loans
    says: Debt makes you borrow, and borrowing deepens the debt.
    roles: { trouble: debt, consequence: borrowing }
  - topic: nurse staffing
    says: Vacancies cause burnout, and burnout causes more vacancies.
    roles: { trouble: vacancies, consequence: burnout }
