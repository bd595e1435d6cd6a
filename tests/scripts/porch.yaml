name: Porch
catch_planes:
  - {position: [12, 4, 0], size: [6, 4]}
