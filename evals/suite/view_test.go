package suite

import "testing"

func TestViewFollowsChanges(t *testing.T) {
	var v view
	v.read("- text: First\n- button \"Delete\" [ref=e1]\n- text: Second\n- button \"Delete\" [ref=e2]\n- button \"Delete all\" [disabled, ref=e3]")
	v.read("Clicked.\nNew or changed:\n- button \"Undo\" [ref=e3]\n- text: Deleted\nGone:\n- text: First\n- button \"Delete\" [ref=e1]")
	for wanted, ref := range map[target]string{
		button("delete"): "@e2", button("Delete").after("Second"): "@e2", button("Undo"): "@e3",
		button("Delete all"): "", link("Undo"): "", button("u"): "", button("Delete").after("First"): "",
	} {
		if got, _ := v.find(wanted); got != ref {
			t.Errorf("%+v is %q, want %q", wanted, got, ref)
		}
	}
	if !v.shows("deleted") || v.shows("First") {
		t.Errorf("the text is wrong: %v", v)
	}
}

func TestScoresCountOnlyTasksThatAllGotRight(t *testing.T) {
	done := Result{Outcome: Success, Cost: Cost{Calls: 2}}
	scores := Scores([][]Result{{done, done}, {done, {Outcome: FalseSuccess, Cost: Cost{Calls: 9}}}, {{Outcome: Failure}, done}})
	if want := (Score{Successes: 2, Failures: 1, Cost: Cost{Calls: 2}}); scores[0] != want {
		t.Errorf("first tool: %+v, want %+v", scores[0], want)
	}
	if want := (Score{Successes: 2, FalseSuccesses: 1, Cost: Cost{Calls: 2}}); scores[1] != want {
		t.Errorf("second tool: %+v, want %+v", scores[1], want)
	}
}
