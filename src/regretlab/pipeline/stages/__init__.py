"""The stages. Each has a module with `run(job, folder)`, which reads the job's inputs and writes
its outputs.
"""
