// Package schema describes the page's messages as JSON Schema, from which their TypeScript types are made.
package schema

import (
	"fmt"
	"go/token"
	"maps"
	"reflect"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"

	"banyan/core/analysis"
	"banyan/core/export"
	"banyan/core/query"
	"banyan/core/render"
	"banyan/core/report"
	"banyan/core/rows"
	"banyan/core/transcript"
)

// enums are the string types with a fixed list of values, which reflection cannot see.
var enums = []any{
	transcript.Statuses, transcript.AgentKinds, transcript.LinkKinds, analysis.Awarenesses,
	report.SessionOrders, report.TreeOrders, report.Presences, report.WaitStates(),
	rows.Layouts, rows.RowTypes, render.Styles, export.Reasons, query.ShareFormats,
}

// Queries describes an object with a property for each query, which has its request, partial and answer.
// Each exported type is a definition under its own name. The others are written out where they are used.
func Queries() (*jsonschema.Schema, error) {
	b := builder{named: map[string]reflect.Type{}, values: map[reflect.Type][]any{}}
	for _, list := range enums {
		values := reflect.ValueOf(list)
		for _, value := range values.Seq2() {
			b.values[value.Type()] = append(b.values[value.Type()], value.String())
		}
	}
	root := object()
	shapes := query.Shapes()
	for _, name := range slices.Sorted(maps.Keys(shapes)) {
		messages, err := b.messages(shapes[name])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		addProperty(root, name, messages)
	}
	root.Title = "Queries"
	root.Defs = map[string]*jsonschema.Schema{}
	for name, t := range b.named {
		definition, err := b.define(t)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		root.Defs[name] = definition
	}
	return root, nil
}

type builder struct {
	named  map[string]reflect.Type
	values map[reflect.Type][]any
}

func object() *jsonschema.Schema {
	nothingElse := &jsonschema.Schema{Not: &jsonschema.Schema{}}
	return &jsonschema.Schema{
		Type: "object", Properties: map[string]*jsonschema.Schema{}, AdditionalProperties: nothingElse,
	}
}

func addProperty(s *jsonschema.Schema, name string, property *jsonschema.Schema) {
	s.Properties[name] = property
	s.PropertyOrder = append(s.PropertyOrder, name)
	s.Required = append(s.Required, name)
}

func (b builder) messages(shape query.Shape) (*jsonschema.Schema, error) {
	out := object()
	names := []string{"request", "partial", "answer"}
	for i, t := range []reflect.Type{shape.Request, shape.Partial, shape.Answer} {
		if t == nil {
			continue
		}
		if err := b.collect(t); err != nil {
			return nil, err
		}
		message, err := b.infer(t, nil)
		if err != nil {
			return nil, err
		}
		addProperty(out, names[i], message)
	}
	return out, nil
}

// collect notes the exported types in a message.
func (b builder) collect(t reflect.Type) error {
	isStruct := t.Kind() == reflect.Struct
	if token.IsExported(t.Name()) && (isStruct || b.values[t] != nil) {
		if other := b.named[t.Name()]; other != nil && other != t {
			return fmt.Errorf("%s and %s would have one name in TypeScript", t, other)
		}
		b.named[t.Name()] = t
	}
	if slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Map}, t.Kind()) {
		return b.collect(t.Elem())
	}
	if !isStruct {
		return nil
	}
	for _, field := range reflect.VisibleFields(t) {
		if field.Anonymous || !field.IsExported() || field.Tag.Get("json") == "-" {
			continue
		}
		if err := b.collect(field.Type); err != nil {
			return err
		}
	}
	return nil
}

func (b builder) define(t reflect.Type) (*jsonschema.Schema, error) {
	if values := b.values[t]; values != nil {
		return &jsonschema.Schema{Type: "string", Enum: values}, nil
	}
	return b.infer(t, t)
}

// infer describes a type, with a reference in place of each named one but that which is being defined.
func (b builder) infer(t, defined reflect.Type) (*jsonschema.Schema, error) {
	references := map[reflect.Type]*jsonschema.Schema{}
	for name, named := range b.named {
		references[named] = &jsonschema.Schema{Ref: "#/$defs/" + name}
	}
	delete(references, defined)
	if t.Kind() == reflect.Struct && references[t] == nil {
		for _, field := range reflect.VisibleFields(t) {
			if field.Anonymous { // its fields are this type's own
				delete(references, field.Type)
			}
		}
	}
	s, err := jsonschema.ForType(t, &jsonschema.ForOptions{TypeSchemas: references})
	if err != nil {
		return nil, err
	}
	narrowNulls(s, true)
	return s, nil
}

// narrowNulls keeps null only where Banyan sends it: for a pointer that is not left out when nil. A list is never nil.
func narrowNulls(s *jsonschema.Schema, required bool) {
	if s == nil {
		return
	}
	for name, property := range s.Properties {
		narrowNulls(property, slices.Contains(s.Required, name))
	}
	narrowNulls(s.Items, true)
	narrowNulls(s.AdditionalProperties, true)
	if !slices.Contains(s.Types, "null") {
		return
	}
	if s.Ref == "" {
		s.Type = s.Types[1]
	}
	s.Types = nil
	if required && s.Type != "array" {
		*s = jsonschema.Schema{AnyOf: []*jsonschema.Schema{new(*s), {Type: "null"}}}
	}
}
