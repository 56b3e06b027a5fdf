package openai_test

import (
	"testing"

	"banyan/core/formats/formattest"
)

func TestFixtures(t *testing.T) { formattest.Run(t) }

func FuzzRead(f *testing.F) { formattest.Fuzz(f) }
