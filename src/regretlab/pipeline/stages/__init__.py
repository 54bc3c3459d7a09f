"""The six stages. Each module has `run(job, folder)`, which reads the job's inputs and writes its
outputs.
"""
