package cost

// withRatiosOf fills in what a user's row leaves out, in the proportions of the model's list row.
// So a row that takes 20% off input and output takes 20% off cache writes, long prompts and fast mode too.
func (r row) withRatiosOf(list *row) row {
	inputShare := r.standard.input / list.standard.input
	outputShare := r.standard.output / list.standard.output
	r.standard = r.standard.withRatiosOf(list.standard)

	r.longOver = knownOr(r.longOver, list.longOver)
	r.long.input = knownOr(r.long.input, list.long.input*inputShare)
	r.long.output = knownOr(r.long.output, list.long.output*outputShare)
	r.long = r.long.withRatiosOf(r.standard)
	r.long = r.long.withRatiosOf(list.long) // a free model has no ratios of its own

	r.fastInput = knownOr(r.fastInput, list.fastInput*inputShare)
	r.fastOutput = knownOr(r.fastOutput, list.fastOutput*outputShare)
	r.search = knownOr(r.search, list.search*inputShare)
	r.usOnlyFactor = knownOr(r.usOnlyFactor, list.usOnlyFactor)
	return r
}

// withRatiosOf fills in the cache rates. Reads and short writes follow input, and long writes follow short ones.
func (r rates) withRatiosOf(other rates) rates {
	inputShare := r.input / other.input
	r.read = knownOr(r.read, other.read*inputShare)
	r.writeShort = knownOr(r.writeShort, other.writeShort*inputShare)
	r.writeLong = knownOr(r.writeLong, other.writeLong*(r.writeShort/other.writeShort))
	return r
}
