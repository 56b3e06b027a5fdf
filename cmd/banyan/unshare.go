package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"

	"banyan/core/links"
)

type unshareCommand struct {
	Link        string `arg:"" help:"The link, with or without the part after #."`
	DeleteToken string `placeholder:"TOKEN" help:"Its delete token, if it was not made by this user on this computer."`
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
	token := c.DeleteToken
	if token == "" {
		token, err = readDeleteToken(link.ID)
		if err != nil {
			return err
		}
	}
	if err := client.Delete(ctx, link.ID, token); err != nil {
		return fmt.Errorf("the link was not revoked: %w", err)
	}
	forgetDeleteToken(link.ID)
	fmt.Fprintln(os.Stderr, "The link is revoked. Copies that were already opened or saved are not.")
	return nil
}

// deleteTokenFile is where the token that revokes a link is kept. No key is kept anywhere.
// Each link has a file of its own, so that two runs of `banyan share` never write the same one.
func deleteTokenFile(id string) (string, error) {
	config, err := os.UserConfigDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(config, "banyan", "delete-tokens", id), nil
}

// saveDeleteToken returns once the token is on disk, whole, and readable by its owner only.
func saveDeleteToken(receipt links.Receipt) error {
	file, err := deleteTokenFile(receipt.ID)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return err
	}
	return atomic.WriteFile(file, strings.NewReader(receipt.DeleteToken))
}

func readDeleteToken(id string) (string, error) {
	file, err := deleteTokenFile(id)
	if err != nil {
		return "", err
	}
	token, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return "", errors.New("no delete token is kept here for that link: it is revoked already, or was made elsewhere. " +
			`A link made in a browser is revoked there, under "Your links"`)
	}
	return string(token), err
}

func forgetDeleteToken(id string) {
	file, err := deleteTokenFile(id)
	if err == nil {
		_ = os.Remove(file) // there is none if the link was made elsewhere
	}
}
