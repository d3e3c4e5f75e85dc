// Package standin takes the place of macOS in tests. It runs the real JXA
// source against the object models that Dia and Safari document, over real
// pages, with the faults that people have reported of them.
//
// It may start Chromium, WebKitGTK and Xvfb. The product never imports it.
package standin
