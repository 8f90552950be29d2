/* Lab courses include this to clear the screen, and to wait for a key before the window closes. */
#pragma once
static inline void clrscr(void) {}
static inline int getch(void) { return '\r'; }
static inline int getche(void) { return '\r'; }
static inline int _getch(void) { return '\r'; }
