// This program prints a page's article as Markdown, by asking `readable-crawler serve`.
//
//	go run . page.html
//	go run . https://example.com/story
//
// READABLE_SERVER names another server than the default, and READABLE_TOKEN holds its token.
package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"strings"
	"time"
)

type request struct {
	HTML    *[]byte        `json:"html_base64,omitempty"` // encoding/json writes bytes as base64
	URL     string         `json:"url,omitempty"`
	Options map[string]any `json:"options"`
}

// article holds the part of the record that is printed. /openapi.json describes the rest.
type article struct {
	Title    string `json:"title"`
	Markdown string `json:"content_markdown"`
}

type refusal struct {
	Cause string `json:"error"`
	Code  string `json:"code"`
}

func (r refusal) Error() string { return fmt.Sprintf("%s (%s)", r.Cause, r.Code) }

func extract(page request) (result article, err error) {
	body, err := json.Marshal(page)
	if err != nil {
		return result, err
	}
	server := cmp.Or(os.Getenv("READABLE_SERVER"), "http://127.0.0.1:8765")
	post, err := http.NewRequest(http.MethodPost, strings.TrimSuffix(server, "/")+"/extract", bytes.NewReader(body))
	if err != nil {
		return result, err
	}
	post.Header.Set("Content-Type", "application/json")
	if token := os.Getenv("READABLE_TOKEN"); token != "" {
		post.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := (&http.Client{Timeout: 5 * time.Minute}).Do(post)
	if err != nil {
		return result, err
	}
	defer response.Body.Close()

	if response.StatusCode != http.StatusOK {
		var refused refusal
		if json.NewDecoder(response.Body).Decode(&refused) != nil {
			return result, fmt.Errorf("the server answered %s", response.Status)
		}
		return result, refused
	}
	err = json.NewDecoder(response.Body).Decode(&result)
	return result, err
}

func printArticle(source string) error {
	page := request{Options: map[string]any{"markdown": true}}
	if strings.Contains(source, "://") {
		page.URL = source
	} else {
		html, err := os.ReadFile(source)
		if err != nil {
			return err
		}
		page.HTML = &html
	}
	result, err := extract(page)
	if err != nil {
		return err
	}
	_, err = fmt.Printf("# %s\n\n%s\n", cmp.Or(result.Title, source), strings.TrimRight(result.Markdown, "\n"))
	return err
}

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: go run . FILE|URL")
		os.Exit(2)
	}
	if err := printArticle(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		os.Exit(1)
	}
}
