// Package oracle holds snapshots of real pages against Chromium's own
// accessibility tree. It has only tests, which touch two browsers and a
// loopback site.
package oracle
