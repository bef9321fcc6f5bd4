"""Tests in a real Chromium. As a package, they can share one."""
