"""python -m regretlab"""

from regretlab.cli import main

main()
