# The defaults of a run. README.md in this folder describes them.
select: []
study: null
scale: default
seed: 0
seeds: null
set: []
block_seconds: null
account: null
partition: null
figure:
  width: 8
  font: DejaVu Sans
  font_size: 9
  bare: false
