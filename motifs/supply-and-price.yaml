format: 1
id: supply-and-price
name: Supply and price
explanation: The policy adds to the supply of something, which lowers its cost.
roles:
  policy: [policy]
  supply: [outcome, action, group]
  price: [cost]
  stance: [stance]
links:
  - { from: policy, to: supply, sign: "+" }
  - { from: supply, to: price, sign: "-" }
  - { from: price, to: stance, sign: "-" }
examples:
  - topic: upzoning
    says: More homes get built, so rents fall.
    roles: { policy: upzoning, supply: housing supply, price: rent }
  - topic: nursery grants
    says: More places open and fees come down.
    roles: { policy: nursery grants, supply: nursery places, price: fees }
