package chromium_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"sync"
	"time"

	"abrowse/browser"
	"abrowse/chromium"
	"abrowse/internal/browsertest"
)

func serveShop() *httptest.Server {
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><title>Shop</title><h1>Tea</h1>
<form onsubmit="setTimeout(() => receipt.textContent = 'Ordered for ' + who.value, 100); return false">
<label>Name <input id="who"></label> <button>Order</button> <button disabled>Refund</button>
</form><p id="receipt"></p>`)
	}))
}

// must keeps the examples short.
func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// Open answers with the page, and an action with what changed once the page had settled.
func Example() {
	ctx, shop := context.Background(), serveShop()
	defer shop.Close()
	b := chromium.Launch(chromium.Options{}, browser.Settings{})
	defer b.Close(ctx)

	fmt.Println(must(b.Open(ctx, shop.URL)).Changes)
	must(b.Fill(ctx, browser.Select("@e1"), "Ida"))
	fmt.Println(must(b.Click(ctx, browser.Select("text=Order"), browser.ClickOptions{})).Changes)
	// Output:
	// - heading "Tea" [level=1]
	// - textbox "Name" [ref=e1]
	// - button "Order" [ref=e2]
	// - button "Refund" [disabled, ref=e3]
	// New or changed:
	// - text: Ordered for Ida
}

func Example_reading() {
	ctx, shop := context.Background(), serveShop()
	defer shop.Close()
	b := chromium.Launch(chromium.Options{}, browser.Settings{})
	defer b.Close(ctx)
	must(b.Open(ctx, shop.URL))

	fmt.Println(must(b.Title(ctx)), must(b.URL(ctx)) == shop.URL+"/")
	fmt.Println(must(b.Snapshot(ctx, browser.SnapshotOptions{Find: "order"})).Text)
	fmt.Printf("%.5s\n", must(b.Read(ctx)))     // Markdown
	fmt.Printf("%.15s\n", must(b.Content(ctx))) // HTML

	var buttons []string
	value := must(b.Evaluate(ctx, "[...document.querySelectorAll('button')].map(each => each.innerText)"))
	fmt.Println(json.Unmarshal(value.JSON, &buttons), buttons)
	// Output:
	// Shop true
	// - button "Order" [ref=e2]
	// # Tea
	// <!DOCTYPE html>
	// <nil> [Order Refund]
}

// An action waits for what it set off. The waits are for what comes by itself.
func Example_waiting() {
	ctx, shop := context.Background(), serveShop()
	defer shop.Close()
	b := chromium.Launch(chromium.Options{}, browser.Settings{})
	defer b.Close(ctx)
	must(b.Open(ctx, shop.URL))
	must(b.Evaluate(ctx, "setTimeout(() => { receipt.textContent = 'Sold out'; location.hash = 'closed' }, 100)"))

	fmt.Println(b.WaitForText(ctx, "Sold out"), b.WaitForURL(ctx, "#closed"), b.WaitFor(ctx, browser.Select("#receipt"), "visible"))

	hasty := b.With(browser.Settings{Timeout: 100 * time.Millisecond})
	fmt.Println(browser.CodeOf(hasty.WaitForText(ctx, "Back in stock")))
	// Output:
	// <nil> <nil> <nil>
	// timeout
}

// A failure has a code for the program, a message that is safe to show a model, and the page's own words apart from both.
func Example_errors() {
	ctx, shop := context.Background(), serveShop()
	defer shop.Close()
	b := chromium.Launch(chromium.Options{}, browser.Settings{})
	defer b.Close(ctx)
	must(b.Open(ctx, shop.URL))

	_, err := b.Click(browser.AtOnce(ctx), browser.Select("text=Refund"), browser.ClickOptions{})
	if failure, ok := errors.AsType[*browser.Error](err); ok {
		fmt.Println(failure.Code == browser.CodeDisabled, failure.PageText)
	}
	// Output:
	// true button "Refund" [ref=e3]
}

// A pool's sessions share a process, and nothing else.
func ExamplePool() {
	ctx, shop := context.Background(), serveShop()
	defer shop.Close()
	var pool chromium.Pool
	var shoppers sync.WaitGroup
	for _, name := range []string{"Ida", "Omar"} {
		shoppers.Go(func() {
			b := pool.Launch(chromium.Options{}, browser.Settings{})
			defer b.Close(ctx)
			must(b.Open(ctx, shop.URL))
			fmt.Println(string(must(b.Evaluate(ctx, "document.cookie = '"+name+"=here'; document.cookie")).JSON))
		})
	}
	shoppers.Wait()
	// Unordered output:
	// "Ida=here"
	// "Omar=here"
}

// Attach works in a background tab of a browser that was started with --remote-debugging-port.
func ExampleAttach() {
	ctx, shop, running := context.Background(), serveShop(), must(browsertest.StartRunning())
	defer shop.Close()
	defer running.Stop()
	b := chromium.Attach(chromium.Remote{Address: running.Port}, browser.Settings{})
	defer b.Close(ctx) // This closes the tab, and leaves the browser running.

	fmt.Println(must(b.Open(ctx, shop.URL)).Title)
	// Output: Shop
}

func ExampleEnsureInstalled() {
	ctx := context.Background()
	executable := must(chromium.EnsureInstalled(ctx, os.Stderr))
	b := chromium.Launch(chromium.Options{Executable: executable}, browser.Settings{})
	defer b.Close(ctx)
	fmt.Println(must(b.URL(ctx)))
	// Output: about:blank
}
