// Package index turns one file into plain data: the threads and evidence of each transcript in it.
//
// What it gives depends on that file's path and bytes alone, so any number of files can be indexed at once.
package index

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"banyan/core/formats"
	"banyan/core/source"
	"banyan/core/transcript"
)

// MaxNesting is how many archives, or transcripts in strings, may lie inside each other.
const MaxNesting = 4

// Input is a file to index.
type Input struct {
	Path string // with forward slashes
	source.Contents
	Version int64 // when it was last changed, if it may be given again
	Listed  bool  // found by listing a folder, and not handed over itself
	// Rewritten has the file read afresh, even if its two ends are those that were read before.
	Rewritten bool
}

// Entry is what was made of one file: the input, or a file inside it.
type Entry struct {
	Path     string
	File     *transcript.File        // if it is a transcript
	Output   *transcript.SavedOutput // if it is a tool's output
	Problems []transcript.Problem
	Skipped  bool // it lies in an archive, under a name that promises no transcript
	// Sort says what the file is, to follow "2 files" where no session was found: "that may be a PDF".
	Sort string
}

// Indexer indexes one file, and goes on from where it stopped if the file grows.
type Indexer struct {
	Formats       formats.List
	NewSpill      source.NewSpill
	text          *textFile // of the input, while that is plain text with no file inside it
	size, version int64     // of the input when it was last read
}

// Continues reports whether the input is the file that was read before, perhaps longer.
// If it is, Read takes only the new bytes, and its first entry has the same File as before.
func (x *Indexer) Continues(in Input) bool {
	editedInPlace := in.Size == x.size && in.Version != x.version
	return x.text != nil && !in.Rewritten && !editedInPlace && x.text.isStartOf(in)
}

// Read gives found an entry for the input and for each file inside it, as each is done. Its only error is ctx's:
// bad input becomes an entry's problems, and the rest is read.
func (x *Indexer) Read(ctx context.Context, in Input, found func(Entry)) error {
	r := pass{formats: x.Formats, store: source.NewStore(x.NewSpill, in.Size), found: found}
	if x.Continues(in) {
		x.text.reopen(in)
	} else {
		x.text = newTextFile(in, x.Formats)
	}
	x.size = in.Size
	x.version = in.Version
	err := r.read(ctx, in, x.text, 0)
	if x.text.finished {
		x.text = nil
	}
	return err
}

// pass is one call of Read.
type pass struct {
	formats formats.List
	store   *source.Store
	found   func(Entry)
}

// read indexes a file that lies inside so many others.
func (p *pass) read(ctx context.Context, in Input, text *textFile, nesting int) error {
	if name, ok := p.formats.SavedOutput(in.Path); ok {
		text.finished = true
		output := &transcript.SavedOutput{OutputName: name, Path: in.Path, Size: in.Size, Source: text.file.Source}
		p.found(Entry{Path: in.Path, Output: output, Sort: "of tool output"})
		return nil
	}
	chunks := source.NewChunks(in.Contents)
	defer chunks.Close()
	if text.file.Source.Indexed() == 0 && in.Size > 0 {
		// If this fails, scanning meets the same error and reports it.
		in.Head, _ = chunks.Head(ctx)
		if members := source.Unpacker(in.Head); members != nil {
			text.finished = true
			return p.unpack(ctx, in, members, nesting+1)
		}
		if format := p.binaryFormat(in.Head); format != nil {
			text.finished = true
			return p.openBinary(ctx, in, format, text.file)
		}
	}
	err := text.scan(ctx, chunks, in.Size)
	inner := text.file.Inner
	text.file.Inner = nil
	p.found(text.entry())
	if err != nil || len(inner) == 0 {
		return err
	}
	text.finished = true
	return p.readInner(ctx, in, inner, nesting+1)
}

func (p *pass) binaryFormat(head []byte) *transcript.Format {
	for _, format := range p.formats {
		if format.Binary != nil && bytes.HasPrefix(head, []byte(format.Binary.Signature)) {
			return format
		}
	}
	return nil
}

func (p *pass) openBinary(ctx context.Context, in Input, format *transcript.Format, file *transcript.File) error {
	file.Format = format
	err := format.Binary.Open(ctx, file, in.Contents, p.store)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	p.found(Entry{Path: in.Path, File: file, Problems: file.Problems, Sort: sortOfTranscript(format)})
	if err != nil {
		p.refuse(in.Path, transcript.Unreadable, "could not be read in full: "+err.Error())
	}
	return nil
}

func (p *pass) refuse(filePath, kind, message string) {
	problem := transcript.Problem{Kind: kind, Path: filePath, Message: message}
	p.found(Entry{Path: filePath, Problems: []transcript.Problem{problem}, Sort: SortUnreadable})
}

func (p *pass) unpack(ctx context.Context, in Input, members source.Members, nesting int) error {
	if nesting > MaxNesting {
		p.refuse(in.Path, transcript.TooLarge,
			fmt.Sprintf("was not read: the limit is %d archives inside each other", MaxNesting))
		return nil
	}
	wants, err := p.wantedMembers(ctx, in, members)
	if err != nil {
		return err
	}
	for member, err := range members(in.Contents) {
		if err != nil {
			p.refuse(in.Path, transcript.Unreadable, err.Error())
			return nil
		}
		if member.Name != "" && !wants(member.Name) {
			p.found(Entry{Path: in.Path + "/" + member.Name, Skipped: true})
			continue
		}
		if err := p.readMember(ctx, in, member, nesting); err != nil {
			return err
		}
	}
	return nil
}

// wantedMembers looks at all the names first, since a renamed client folder is known by what it holds.
func (p *pass) wantedMembers(ctx context.Context, archive Input, members source.Members) (func(string) bool, error) {
	top := folderName(archive.Path) + "/"
	contents := formats.Contents{}
	for member, err := range members(archive.Contents) {
		if err != nil || member.Name == "" {
			break // reading the members meets the same error, and reports it
		}
		contents.Add(top + member.Name)
		if err := source.Pause(ctx); err != nil {
			return nil, err
		}
	}
	wants := p.formats.WantsOf(contents)
	return func(name string) bool { return wants(top + name) }, nil
}

func (p *pass) readMember(ctx context.Context, archive Input, member source.Member, nesting int) error {
	in := Input{Path: archive.Path, Listed: archive.Listed}
	if member.Name != "" {
		in = Input{Path: archive.Path + "/" + member.Name, Listed: true}
	}
	if err := p.store.Admit(member.Size); err != nil {
		p.refuseUnpacked(in.Path, err)
		return nil
	}
	contents, err := member.Open()
	if err != nil {
		p.refuseUnpacked(in.Path, err)
		return nil
	}
	return p.keepAndRead(ctx, in, contents, nesting)
}

// folderName is the folder that an archive stands for: .claude.tar.gz is guarded as .claude is.
func folderName(archive string) string {
	name := path.Base(archive)
	for slices.Contains([]string{".zip", ".tar", ".tgz", ".gz", ".zst"}, path.Ext(name)) {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	return name
}

// readInner reads the transcripts that a reader found inside strings.
func (p *pass) readInner(ctx context.Context, outer Input, files []transcript.InnerFile, nesting int) error {
	if nesting > MaxNesting {
		p.refuse(outer.Path, transcript.TooLarge,
			fmt.Sprintf("was not read in full: the limit is %d files inside each other", MaxNesting))
		return nil
	}
	for _, file := range files {
		in := Input{Path: outer.Path + "/" + file.Name}
		if err := p.keepAndRead(ctx, in, bytes.NewReader(file.Data), nesting); err != nil {
			return err
		}
	}
	return nil
}

// keepAndRead stores unpacked contents and indexes them. Of a cut-off archive it keeps what came before the cut.
func (p *pass) keepAndRead(ctx context.Context, in Input, contents io.Reader, nesting int) error {
	return p.store.Keep(ctx, contents, func(kept source.Contents, fault error) error {
		if fault != nil {
			p.refuseUnpacked(in.Path, fault)
		}
		if _, inflated := errors.AsType[*source.InflatedError](fault); inflated || fault != nil && kept.Size == 0 {
			return nil
		}
		in.Contents = kept
		return p.read(ctx, in, newTextFile(in, p.formats), nesting)
	})
}

func (p *pass) refuseUnpacked(filePath string, fault error) {
	_, inflated := errors.AsType[*source.InflatedError](fault)
	switch {
	case inflated:
		p.refuse(filePath, transcript.TooLarge, fmt.Sprintf("was not read: %v. Unpack it first", fault))
	case source.IsWindowTooLarge(fault):
		p.refuse(filePath, transcript.TooLarge, fmt.Sprintf(
			"was not read in full: its zstd window is over the limit of %d MB. Unpack it first", source.MaxZstdWindow>>20))
	default:
		p.refuse(filePath, transcript.Unreadable, "could not be unpacked in full: "+fault.Error())
	}
}
