from bot.runtime.gate import Gate


def test_a_burst_is_cut_off_at_the_limit_and_earned_back_evenly():
    gate = Gate(60)
    assert [gate.admits(1, 0.0) for _ in range(100)] == [True] * 60 + [False] * 40
    assert gate.admits(2, 0.0)
    assert sum(gate.admits(1, 1.0) for _ in range(100)) == 6
    assert sum(gate.admits(1, 60.0) for _ in range(100)) == 60


def test_fast_play_is_never_refused():
    gate = Gate(60)
    assert all(gate.admits(1, click / 5) for click in range(5000))
