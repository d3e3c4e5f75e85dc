package chromium

import (
	"context"
	"maps"
	"sync"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
	"github.com/go-json-experiment/json"

	"abrowse/chromium/cdp"
)

// A frame is a tab's top document, or a cross-origin one inside it.
type frame struct {
	tab    *tab
	id     proto.FrameID
	parent *frame
}

// frames is what a tab knows about where its frames run.
type frames struct {
	mu sync.Mutex
	// present has every frame below the top one; known, those that the controller has asked for.
	present  map[proto.FrameID]bool
	known    map[proto.FrameID]*frame
	sessions map[proto.FrameID]*cdp.Session
	worlds   map[proto.FrameID]world
	// pageWorld is the unique id of the top document's own world.
	pageWorld string
}

func (f *frames) change(change func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.known == nil {
		f.present = map[proto.FrameID]bool{}
		f.known, f.sessions, f.worlds = map[proto.FrameID]*frame{}, map[proto.FrameID]*cdp.Session{}, map[proto.FrameID]world{}
	}
	change()
}

func (f *frames) dropWorlds(test func(world) bool) {
	f.change(func() { maps.DeleteFunc(f.worlds, func(_ proto.FrameID, w world) bool { return test(w) }) })
}

func (t *tab) followFrames(session *cdp.Session) {
	f := &t.frames
	cdp.On(session, runtime.ExecutionContextCreated, func(created runtime.EventExecutionContextCreated) {
		var about struct {
			FrameID   proto.FrameID `json:"frameId"`
			IsDefault bool          `json:"isDefault"`
		}
		switch made := created.Context; {
		case json.Unmarshal(made.AuxData, &about) != nil:
		case made.Name == worldName:
			f.change(func() { f.worlds[about.FrameID] = world{session, made.ID, made.UniqueID} })
		case about.IsDefault && about.FrameID == t.frame.id:
			f.change(func() { f.pageWorld = made.UniqueID })
		}
	})
	cdp.On(session, runtime.ExecutionContextDestroyed, func(destroyed runtime.EventExecutionContextDestroyed) {
		f.dropWorlds(func(w world) bool { return w.uniqueID == destroyed.ExecutionContextUniqueID })
	})
	cdp.On(session, runtime.ExecutionContextsCleared, func(runtime.EventExecutionContextsCleared) {
		f.dropWorlds(func(w world) bool { return w.session == session })
	})
	cdp.On(session, page.FrameAttached, func(attached page.EventFrameAttached) {
		f.change(func() { f.present[attached.FrameID] = true })
	})
	cdp.On(session, page.FrameNavigated, func(navigated page.EventFrameNavigated) {
		if navigated.Frame.ID == t.frame.id {
			f.change(func() {
				clear(f.present)
				clear(f.known)
			})
		}
	})
	cdp.On(session, page.FrameDetached, func(detached page.EventFrameDetached) {
		if detached.Reason == "remove" {
			f.change(func() {
				delete(f.present, detached.FrameID)
				delete(f.known, detached.FrameID)
			})
			t.activity.dropRequests(func(r request) bool { return r.frame == detached.FrameID })
		}
	})
	cdp.On(session, target.AttachedToTarget, func(attached target.EventAttachedToTarget) {
		child := session.Child(string(attached.SessionID))
		if attached.TargetInfo.Type == "worker" {
			t.followWorker(child)
			return
		}
		if attached.TargetInfo.Type != "iframe" {
			cdp.Post(child, runtime.RunIfWaitingForDebugger, proto.Empty{})
			cdp.Post(session, target.DetachFromTarget, target.DetachFromTargetParams{SessionID: attached.SessionID})
			return
		}
		f.change(func() { f.sessions[proto.FrameID(attached.TargetInfo.TargetID)] = child })
		var batch cdp.Batch
		t.prepare(&batch, child)
		go func() {
			// A frame that cannot be set up says so when it is read.
			_ = batch.Wait(context.Background())
			<-child.Done()
			f.dropWorlds(func(w world) bool { return w.session == child })
			f.change(func() { maps.DeleteFunc(f.sessions, func(_ proto.FrameID, s *cdp.Session) bool { return s == child }) })
			t.activity.dropRequests(func(r request) bool { return r.session == child })
		}()
	})
}

func (t *tab) hasFrame(id proto.FrameID) (has bool) {
	t.frames.change(func() { has = id == t.frame.id || t.frames.present[id] })
	return has
}
