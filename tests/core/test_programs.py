import highspy
import numpy as np
import pytest
from scipy import sparse

from regretlab.core.programs import METHODS, Corner, minimise


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("form", [np.asarray, sparse.csc_array])
def test_a_program_with_every_kind_of_constraint(method, form):
    costs, matrix = np.array([-3.0, -2, -1]), form(np.array([[0.0, 0, 0], [2, 1, 0]]))
    total = np.ones((1, 3)), [4]
    found = minimise(costs, matrix, np.array([1, 2.5]), total, (0, [9, 9, 2]), method=method)
    assert costs @ found.x == pytest.approx(-6.5)
    assert found.prices == pytest.approx([0, 1])
    assert minimise(costs, matrix, np.array([1, 1.0]), total, (0, 2), method=method) is None


@pytest.mark.parametrize("taken", [0, 1])
def test_the_start_decides_between_two_optima(taken):
    start = Corner(np.arange(3) == taken, np.zeros(2, bool))
    found = minimise(-np.ones(2), np.ones((1, 2)), np.ones(1), bounds=(0, 2), start=start)
    assert found.x == pytest.approx(np.eye(2)[taken])


def test_only_the_marked_variables_are_whole():
    found = minimise(np.array([-3.0, -1]), np.array([[2.0, 1]]), np.array([3.5]), is_whole=[1, 0])
    assert found.x == pytest.approx([1, 1.5])


def test_the_caller_can_use_highs_with_other_threads_before_and_after():
    for _ in range(2):
        assert minimise(-np.ones(1), np.ones((1, 1)), np.ones(1)).x == [1]
        model = highspy.Highs()
        model.setOptionValue("output_flag", False)
        model.setOptionValue("threads", 2)
        model.addVar(0, 1)
        assert model.run() == highspy.HighsStatus.kOk
    highspy.Highs.resetGlobalScheduler(True)
