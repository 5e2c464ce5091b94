format: 1
name: The cameras go up, and crime falls
outcome: support-for-surveillance-cameras
operations:
  - { op: do, concept: crime, value: low }
