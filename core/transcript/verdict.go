package transcript

// Verdict is what a linker has already decided about an agent, as a bundle restates it.
// It outranks what the bundle's own steps suggest, since some of its evidence stayed behind.
// A field that is zero leaves the matter to the evidence.
type Verdict struct {
	Status     Status
	LinkedBy   LinkedBy
	Start, End Time
	NoLog      bool
	Gaps       bool
}

// Quote is a response's price as a bundle states it, so that its recipient sees what its sender saw.
type Quote struct {
	Cost, Rates Cost
	Custom      bool // from the sender's own table
}
