format: 1
name: Traffic becomes a bigger worry in the suburb
outcome: support-for-upzoning
operations:
  - { op: scale-link, from: traffic, to: support-for-upzoning, factor: 2, where: { area: suburb } }
