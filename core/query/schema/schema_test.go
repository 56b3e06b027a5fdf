package schema

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"banyan/core/query"
)

// The page trusts its types, so a real answer must have no null list and no value outside an enum.
func TestEveryRecordedAnswerHasItsType(t *testing.T) {
	root, err := Queries()
	if err != nil {
		t.Fatal(err)
	}
	for name := range query.Shapes() {
		recorded, err := os.ReadFile("../testdata/" + name + ".json")
		if err != nil {
			t.Errorf("%s has no golden exchange: %v", name, err)
			continue
		}
		var exchange struct {
			Partials []any
			Answer   any
		}
		if err := json.Unmarshal(recorded, &exchange); err != nil {
			t.Fatal(err)
		}
		validate(t, root, name, "answer", exchange.Answer)
		for _, partial := range exchange.Partials {
			validate(t, root, name, "partial", partial)
		}
	}
}

func validate(t *testing.T, root *jsonschema.Schema, name, message string, value any) {
	t.Helper()
	s := root.Properties[name].Properties[message].CloneSchemas()
	s.Defs = root.Defs
	resolved, err := s.Resolve(nil)
	if err == nil {
		err = resolved.Validate(value)
	}
	if err != nil {
		t.Errorf("the %s of %s: %v", message, name, err)
	}
}
