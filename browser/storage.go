package browser

import "context"

// A StorageArea is one of a page's two web storages.
type StorageArea string

// The storage areas.
const (
	LocalStorage   StorageArea = "local"
	SessionStorage StorageArea = "session"
)

// A StorageItem is one entry of a web storage.
type StorageItem struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

type storageRequest struct {
	Area  StorageArea   `json:"area"`
	Set   []StorageItem `json:"set"`
	Clear bool          `json:"clear"`
}

type storageAnswer struct {
	Items []StorageItem `json:"items"`
	// Refusal is denied or full.
	Refusal string `json:"refusal"`
}

// Storage returns what the current page's origin keeps in an area, by name.
func (b *Browser) Storage(ctx context.Context, area StorageArea) ([]StorageItem, error) {
	return b.storage(ctx, storageRequest{Area: area})
}

// SetStorage adds items to an area of the current page's origin.
func (b *Browser) SetStorage(ctx context.Context, area StorageArea, items ...StorageItem) error {
	_, err := b.storage(ctx, storageRequest{Area: area, Set: items})
	return err
}

// ClearStorage empties an area of the current page's origin.
func (b *Browser) ClearStorage(ctx context.Context, area StorageArea) error {
	_, err := b.storage(ctx, storageRequest{Area: area, Clear: true})
	return err
}

func (b *Browser) storage(ctx context.Context, request storageRequest) ([]StorageItem, error) {
	return onTab(ctx, b, func(ctx context.Context, t *tab) ([]StorageItem, error) {
		return storageIn(ctx, t.top, request)
	})
}

const accessStorage function[storageAnswer] = "storage"

func storageIn(ctx context.Context, d *document, request storageRequest) ([]StorageItem, error) {
	answer, err := accessStorage.call(ctx, d, request)
	switch {
	case answer.Refusal == "full":
		err = Errorf(CodeTooLarge, "The page's storage is full. Store less, or clear it.")
	case answer.Refusal != "":
		err = Errorf(CodePermission, "This page has no web storage. Open an http or https address first.")
	}
	return answer.Items, err
}
