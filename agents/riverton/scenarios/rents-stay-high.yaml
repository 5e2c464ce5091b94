format: 1
name: Upzoning passes, and rents stay high
outcome: support-for-upzoning
operations:
  - { op: do, concept: rent, value: high }
