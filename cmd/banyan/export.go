package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"banyan/cmd/banyan/page"
	"banyan/core/export"
)

type exportCommand struct {
	choices
	Format string `enum:"md,html,bundle," default:"" placeholder:"md|html|bundle" help:"Default: FILE's extension, or md."`
	Output string `short:"o" placeholder:"FILE" help:"Write here and not to standard output."`
}

var formatOfExtension = map[string]string{".html": "html", ".htm": "html", ".jsonl": "bundle", ".json": "bundle"}

func (c *exportCommand) Run(ctx context.Context) error {
	if c.Preview {
		return c.preview(ctx)
	}
	lib, read, err := c.loadAndList(ctx)
	if err != nil {
		return err
	}
	if err := refuseInput(c.Output, read); err != nil {
		return err
	}
	selection, err := c.choose(ctx, lib)
	if err != nil {
		return err
	}
	err = writeOutput(c.Output, func(out io.Writer) error { return c.write(ctx, out, selection) })
	if err != nil {
		return err
	}
	fmt.Fprint(os.Stderr, selection.Summary())
	return nil
}

func (c *exportCommand) write(ctx context.Context, out io.Writer, selection *export.Selection) error {
	extension := strings.ToLower(filepath.Ext(c.Output))
	switch cmp.Or(c.Format, formatOfExtension[extension]) {
	case "bundle":
		return selection.WriteBundle(ctx, out)
	case "html":
		return writePage(ctx, out, selection)
	}
	return selection.WriteMarkdown(ctx, out)
}

func writePage(ctx context.Context, out io.Writer, selection *export.Selection) error {
	before, after, err := page.Around()
	if err != nil {
		return err
	}
	html := bufio.NewWriterSize(out, 64<<10) // it keeps its first error for Flush
	_, _ = html.Write(before)
	if err := selection.WritePageData(ctx, html); err != nil {
		return err
	}
	_, _ = html.Write(after)
	return html.Flush()
}
