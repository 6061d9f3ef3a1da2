"""Cuphead campaigns: parties, their battles and save sheets, and the leaderboard."""
