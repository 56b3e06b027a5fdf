package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"banyan/core/links"
	"banyan/core/render"
)

type shareCommand struct {
	choices
	Server string `required:"" env:"BANYAN_SERVER" placeholder:"URL" help:"The link service. Its upload token is read from BANYAN_UPLOAD_TOKEN."`
	Days   int    `enum:"1,7,30" default:"7" help:"How long the link lasts: 1, 7 or 30 days."`
	Step   string `placeholder:"ID" help:"The step at which the link opens."`
}

func (c *shareCommand) Run(ctx context.Context) error {
	if c.Preview {
		return c.preview(ctx)
	}
	client, err := links.NewClient(c.Server)
	if err != nil {
		return err
	}
	// Asked first, so that a refusal does not wait for a large session to be read.
	info, err := client.Info(ctx)
	token := strings.TrimSpace(os.Getenv("BANYAN_UPLOAD_TOKEN"))
	switch {
	case err != nil:
		return err
	case info.Uploads == links.UploadsDisabled:
		return links.ErrUploadsDisabled
	case info.Uploads == links.UploadsOpen:
		token = "" // it is some other server's
	case token == "":
		return fmt.Errorf("%w: put it in BANYAN_UPLOAD_TOKEN", links.ErrTokenRequired)
	}
	selection, _, err := c.choose(ctx)
	if err != nil {
		return err
	}
	link := links.Link{Server: client.Server(), Session: selection.Session.ID}
	if link.Agent, link.Step = selection.Locate("", c.Step); c.Step != "" && link.Step == "" {
		return fmt.Errorf("there is no step %q in what is shared", c.Step)
	}
	sealed, key, err := selection.Seal(until(ctx))
	if err != nil {
		return err
	}
	receipt, err := client.Upload(ctx, sealed, c.Days, token)
	if err != nil {
		return fmt.Errorf("the upload failed: %w", err)
	}
	link.ID, link.Key = receipt.ID, key
	fmt.Println(link)

	fmt.Fprint(os.Stderr, selection.Summary())
	fmt.Fprintf(os.Stderr, "Uploaded %s, encrypted. Anyone with the whole link can read it until %s.\n",
		render.Bytes(int64(len(sealed))), receipt.Expires.Local().Format(time.DateOnly+" 15:04 MST"))
	if links.IsLoopback(strings.SplitN(link.Server, "://", 2)[1]) {
		fmt.Fprintln(os.Stderr, "This link works on this computer only.")
	}
	revoke := "banyan unshare " + links.Link{Server: link.Server, ID: link.ID}.String()
	if err := keepDeleteToken(receipt); err != nil {
		fmt.Fprintf(os.Stderr, "Its delete token could not be saved (%v), so keep this command.\n", err)
		revoke += " --delete-token " + receipt.DeleteToken
	}
	fmt.Fprintln(os.Stderr, "To revoke it:", revoke)
	return nil
}

// deleteTokenFile is where the token that revokes a link is kept. No key is kept anywhere.
func deleteTokenFile(id string) (string, error) {
	config, err := os.UserConfigDir()
	return filepath.Join(config, "banyan", "delete-tokens", id), err
}

func keepDeleteToken(receipt links.Receipt) error {
	file, err := deleteTokenFile(receipt.ID)
	if err != nil {
		return err
	}
	return cmp.Or(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, []byte(receipt.DeleteToken), 0o600))
}

type unshareCommand struct {
	Link        string `arg:"" help:"The link, with or without the part after #."`
	DeleteToken string `placeholder:"TOKEN" help:"The link's delete token, if it was not made by this user on this computer."`
}

func (c *unshareCommand) Run(ctx context.Context) error {
	link, err := links.ParseLink(c.Link)
	if err != nil {
		return err
	}
	client, err := links.NewClient(link.Server)
	if err != nil {
		return err
	}
	file, err := deleteTokenFile(link.ID)
	if c.DeleteToken == "" {
		var token []byte
		if err == nil {
			token, err = os.ReadFile(file)
		}
		if errors.Is(err, fs.ErrNotExist) {
			return errors.New(`no delete token is kept here for that link: it is revoked already, or was made elsewhere. A link made in a browser is revoked there, under "Your links"`)
		} else if err != nil {
			return err
		}
		c.DeleteToken = string(token)
	}
	if err := client.Delete(ctx, link.ID, c.DeleteToken); err != nil {
		return err
	}
	_ = os.Remove(file) // there is none if the token was given
	fmt.Fprintln(os.Stderr, "The link is revoked. Copies that were already opened or saved are not.")
	return nil
}
