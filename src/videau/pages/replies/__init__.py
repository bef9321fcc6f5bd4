"""The reasons for a verdict and the rolls behind it, for every screen that shows one."""
