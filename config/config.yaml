# The defaults of a run. README.md in this folder describes them.
select: []
study: null
scale: default
seed: 0
block_seconds: 20
figure:
  width: 8
  font: DejaVu Sans
  font_size: 9
