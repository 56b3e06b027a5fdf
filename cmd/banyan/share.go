package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"banyan/core/links"
	"banyan/core/text"
)

type shareCommand struct {
	choices
	Server string `required:"" env:"BANYAN_SERVER" placeholder:"URL" help:"The link service."`
	Days   int    `enum:"1,7,30" default:"7" help:"How long the link lasts: 1, 7 or 30 days."`
	Step   string `placeholder:"ID" help:"The step at which the link opens."`
}

// Help is shown by `banyan share --help`.
func (*shareCommand) Help() string {
	return "If the service needs an upload token, it is read from BANYAN_UPLOAD_TOKEN."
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
	token, err := uploadToken(ctx, client)
	if err != nil {
		return err
	}
	lib, err := c.load(ctx)
	if err != nil {
		return err
	}
	selection, err := c.choose(ctx, lib)
	if err != nil {
		return err
	}
	link := links.Link{Server: client.Server(), Session: selection.Session.ID}
	link.Agent, link.Step = selection.Locate("", c.Step)
	if c.Step != "" && link.Step == "" {
		return fmt.Errorf("there is no step %q in what is shared", c.Step)
	}
	sealed, key, err := selection.Seal(ctx)
	if err != nil {
		return err
	}
	receipt, err := client.Upload(ctx, sealed, c.Days, token)
	switch {
	case errors.Is(err, context.Canceled):
		return errors.New("interrupted, so no link was made")
	case errors.Is(err, links.ErrWrongToken):
		return fmt.Errorf("the upload failed: %w: ask the server's operator for it, and put it in BANYAN_UPLOAD_TOKEN", err)
	case err != nil:
		return fmt.Errorf("the upload failed: %w", err)
	}
	link.ID = receipt.ID
	link.Key = key
	revokeCommand, err := handOver(ctx, client, link, receipt)
	if err != nil {
		return err
	}

	fmt.Fprint(os.Stderr, selection.Summary())
	fmt.Fprintf(os.Stderr, "Uploaded %s, encrypted. Anyone with the whole link can read it until %s.\n",
		text.Bytes(int64(len(sealed))), receipt.Expires.Local().Format(time.DateOnly+" 15:04 MST"))
	if client.IsLocal() {
		fmt.Fprintln(os.Stderr, "This link works on this computer only.")
	}
	fmt.Fprintln(os.Stderr, "To revoke it:", revokeCommand)
	return nil
}

func usersUploadToken() string { return strings.TrimSpace(os.Getenv("BANYAN_UPLOAD_TOKEN")) }

// uploadToken returns the token to send, which is none to an open server: the variable may hold another server's.
func uploadToken(ctx context.Context, client *links.Client) (string, error) {
	info, err := client.Info(ctx)
	if err != nil {
		return "", err
	}
	token := usersUploadToken()
	switch {
	case info.Uploads == links.UploadsDisabled:
		return "", links.ErrUploadsDisabled
	case info.Uploads == links.UploadsOpen:
		return "", nil
	case token == "":
		return "", fmt.Errorf("%w: put it in BANYAN_UPLOAD_TOKEN", links.ErrTokenRequired)
	}
	return token, nil
}

// handOver keeps the delete token and then prints the link, and returns the command that revokes it.
// If the user does not get both, or has pressed Ctrl-C meanwhile, it deletes the upload.
func handOver(ctx context.Context, client *links.Client, link links.Link, receipt links.Receipt) (string, error) {
	// A closed pipe, as in `banyan share | true`, would otherwise end the process at the write.
	signal.Ignore(syscall.SIGPIPE)

	revokeCommand := "banyan unshare " + links.Link{Server: link.Server, ID: link.ID}.String()
	saveErr := saveDeleteToken(receipt)
	if saveErr != nil {
		revokeCommand += " --delete-token " + receipt.DeleteToken
	}
	cause := printLink(ctx, link, saveErr, revokeCommand)
	if cause == nil {
		return revokeCommand, nil
	}
	if err := client.Delete(context.WithoutCancel(ctx), receipt.ID, receipt.DeleteToken); err != nil {
		return "", fmt.Errorf("%w, and the upload could not be deleted (%w). To try again: %s", cause, err, revokeCommand)
	}
	forgetDeleteToken(receipt.ID)
	return "", fmt.Errorf("%w, so the upload was deleted", cause)
}

func printLink(ctx context.Context, link links.Link, saveErr error, revokeCommand string) error {
	if ctx.Err() != nil {
		return errors.New("interrupted")
	}
	if saveErr != nil {
		const warning = "The delete token could not be saved (%v), so keep this command: %s\n"
		if _, err := fmt.Fprintf(os.Stderr, warning, saveErr, revokeCommand); err != nil {
			return fmt.Errorf("the delete token could be neither saved nor shown: %w", err)
		}
	}
	if _, err := fmt.Println(link); err != nil {
		return fmt.Errorf("the link could not be written (%w)", err)
	}
	return nil
}
