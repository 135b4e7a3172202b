from tableside.tui.club.leagues import LeaguesScreen as TournamentsScreen

__all__ = ["TournamentsScreen"]
