//! Conversions in pooled worker processes, under a deadline and a memory cap.
