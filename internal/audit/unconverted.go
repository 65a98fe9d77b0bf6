package audit

// unconverted runs a check that does not yet say what it examined.
func unconverted(find func(*auditor, *dataSet) bool, needs string) func(*auditor, *dataSet) {
	return func(a *auditor, data *dataSet) { a.summarise(find(a, data), needs) }
}

func unconvertedStudy(find func(*auditor) bool, needs string) func(*auditor) {
	return func(a *auditor) { a.summarise(find(a), needs) }
}

func (a *auditor) summarise(examined bool, needs string) {
	if examined {
		a.examined("Examined.")
		return
	}
	a.notChecked(needs, "")
}
